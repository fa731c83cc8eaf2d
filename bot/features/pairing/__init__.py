"""**Find me a game**: pairs the people in a server who have asked, and again as their games end."""
