from tests.support.mcp_servers import *  # noqa: F403
