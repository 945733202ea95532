if __name__ == "__main__":
    import sys

    from crews.resident.process import Resident

    Resident(setup=sys.argv[1], minutes=float(sys.argv[2])).serve()
