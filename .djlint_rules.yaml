- rule:
    name: F001
    message: The line is longer than 120 characters.
    patterns:
      - '(?m)^[^\n]{121}'
