"""Places and prizes, as a finish stores them and as the floor corrects them."""
