"""What the house says on its televisions: the ticker, and the sponsors in breaks."""
