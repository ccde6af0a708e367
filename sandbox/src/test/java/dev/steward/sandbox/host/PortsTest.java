package dev.steward.sandbox.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PortsTest {
    @Test
    void aPortIsKeptWhileFreeAndReplacedOnceTaken(@TempDir Path dir) throws IOException {
        Path file = dir.resolve("port");
        int first = Ports.keep(file);
        assertThat(Ports.keep(file)).isEqualTo(first);

        try (var _ = new ServerSocket(first, 1, InetAddress.ofLiteral(Ports.LOOPBACK))) {
            int second = Ports.keep(file);
            assertThat(second).isNotEqualTo(first);
            assertThat(file).hasContent(String.valueOf(second));
        }
    }
}
