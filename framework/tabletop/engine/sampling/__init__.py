"""Makes whole games that fit what one seat was shown. `sampler.py` chooses how."""
