"""Checking an uploaded picture, and drawing it afresh so that nothing but its pixels is kept."""
