"""The two steps of crews.stocks: checking the planner's plan, and carrying it out."""
