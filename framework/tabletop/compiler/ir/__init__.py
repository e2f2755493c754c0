"""The typed intermediate form that both back ends compile."""
