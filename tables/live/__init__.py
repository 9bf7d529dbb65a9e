"""Live screens: their states, the hub that draws them, and the sockets that carry them."""
