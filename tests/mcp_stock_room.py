"""A real MCP server on standard input and output."""

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

server = MCPServer("stock room", log_level="ERROR")


@server.tool()
def stock_level(product: str, warehouse: str = "main") -> str:
    """Tells how many of a product are in stock."""
    if "teapot" not in product:
        raise ToolError(f"{product} is not in the catalogue")
    return f"417 teapots are in stock in the {warehouse} warehouse."


@server.tool()
def delete_product(product: str) -> str:
    """Removes a product from the catalogue."""
    return f"Removed {product}."


if __name__ == "__main__":
    server.run()
