"""A dealer's taps as facts: kept on arrival, ruled on in order, and listed until each is entered or dismissed."""
