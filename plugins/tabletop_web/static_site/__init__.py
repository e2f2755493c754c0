"""The browser table as a static site: its pages, and the Python that runs behind them."""
