"""Settings, URLs, the server, and the pages that span the apps."""
