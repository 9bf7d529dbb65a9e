"""A tournament's money and chips: rebuys, races, deals on the prizes, results and the report."""
