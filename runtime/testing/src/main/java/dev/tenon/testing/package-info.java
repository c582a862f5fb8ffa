/** An MCP client for tests, which calls a server in the same process. Start at {@link dev.tenon.testing.TestClient}. */
@NullMarked
package dev.tenon.testing;

import org.jspecify.annotations.NullMarked;
