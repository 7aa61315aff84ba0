"""The one door to language models: litellm, the gate for personal data, fuses and cost."""
