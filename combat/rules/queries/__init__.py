"""The JSON questions about odds and forecasts."""
