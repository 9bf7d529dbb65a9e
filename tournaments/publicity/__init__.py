"""What is public is the house's choice: names, stacks, and the shares of a deal."""
