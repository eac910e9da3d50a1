"""What is kept of a home's ways out: its channels and integrations."""

from recommender.base.documents import Document


class Connections(Document):
    """The channels, integrations and voice assistants that a configuration sets up."""

    channel_kinds: dict[str, str] = {}  # The key of each channel's kind, where the configuration tells it.

    def merge(self, newer: "Connections") -> "Connections":
        """Add what some more files of the same configuration say."""
        return self.with_changes(channel_kinds=self.channel_kinds | newer.channel_kinds)
