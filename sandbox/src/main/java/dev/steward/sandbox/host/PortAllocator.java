package dev.steward.sandbox.host;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Picks loopback ports and remembers each in a file, so that addresses stay the same across runs. */
public final class PortAllocator {
    public static final String LOOPBACK = "127.0.0.1";

    // The range lies below the ephemeral ports, because an outgoing connection could otherwise take a stopped
    // server's port.
    private static final int FIRST = 15_000;
    private static final int END = 32_000;

    private static final Map<Integer, Path> OWNERS = new HashMap<>();

    private PortAllocator() {}

    /** Returns the port in the file if it is free. Otherwise picks a free port and writes that to the file. */
    public static synchronized int allocate(Path file) {
        Stream<Integer> remembered =
                OwnerOnlyFiles.read(file).filter(text -> text.matches("[1-5]\\d{4}")).map(Integer::valueOf).stream();
        int port = Stream.concat(
                        remembered,
                        ThreadLocalRandom.current().ints(100, FIRST, END).boxed())
                .filter(candidate -> OWNERS.getOrDefault(candidate, file).equals(file) && isFree(candidate))
                .findFirst()
                .orElseThrow(() -> new SandboxException("Found no free port on " + LOOPBACK + "."));
        OWNERS.put(port, file);
        OwnerOnlyFiles.write(file, port + "\n");
        return port;
    }

    private static boolean isFree(int port) {
        try (var socket = new ServerSocket(port, 1, InetAddress.ofLiteral(LOOPBACK))) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
