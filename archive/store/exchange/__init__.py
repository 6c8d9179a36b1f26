"""All that users made, as readable files that go from one archive to another."""
