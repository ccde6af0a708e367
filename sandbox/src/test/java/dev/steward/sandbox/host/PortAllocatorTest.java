package dev.steward.sandbox.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PortAllocatorTest {
    @Test
    void aPortIsKeptWhileFreeAndReplacedOnceTaken(@TempDir Path dir) throws IOException {
        Path file = dir.resolve("port");
        int first = PortAllocator.allocate(file);
        assertThat(PortAllocator.allocate(file)).isEqualTo(first);

        try (var _ = new ServerSocket(first, 1, InetAddress.ofLiteral(PortAllocator.LOOPBACK))) {
            int second = PortAllocator.allocate(file);
            assertThat(second).isNotEqualTo(first);
            assertThat(file).hasContent(String.valueOf(second));
        }
    }
}
