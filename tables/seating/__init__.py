"""Tables and seats: the draw, moves, suggestions and halts."""
