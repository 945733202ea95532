if __name__ == "__main__":
    from crews.cli import main

    main()
