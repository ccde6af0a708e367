package dev.steward.system.route;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.system.support.SharedSandbox;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Tests that the route does not matter. After any earlier specifications, valid or not, an application has the same
 * objects that its last specification creates in an empty model. {@code -Dsteward.routes=200} takes more routes, and
 * {@code -Dsteward.route=7,12} takes those of the given seeds.
 */
class RouteIndependenceIT {
    private static final int ROUTES = Integer.getInteger("steward.routes", 14);
    private static final int AT_ONCE = 14;

    /**
     * Kubernetes allocates the lowest 86 node ports last, so they stay free for Services that ask for a specific
     * one.
     */
    private static final int FIRST_NODE_PORT = 30000;

    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    private final Queue<String> failures = new ConcurrentLinkedQueue<>();

    @Test
    void anApplicationEndsWithTheObjectsThatItsLastSpecificationAloneMakes() {
        Queue<Long> seeds = seeds().collect(toCollection(ConcurrentLinkedQueue::new));
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < AT_ONCE; i++) {
                int nodePort = FIRST_NODE_PORT + 4 * i;
                threads.execute(() -> {
                    for (Long seed = seeds.poll(); seed != null; seed = seeds.poll()) {
                        take(seed, nodePort);
                    }
                });
            }
        }
        assertThat(failures)
                .withFailMessage(() -> String.join("\n\n", failures))
                .isEmpty();
    }

    private void take(long seed, int nodePort) {
        ApplicationSpecUpdateSequence route = ApplicationSpecUpdateSequence.of(seed);
        attempt(route, () -> {
            var run = new UpdatedVersusFreshComparison(steward, route, nodePort);
            attempt(route, run::check);
            run.remove();
        });
    }

    private void attempt(ApplicationSpecUpdateSequence route, Runnable part) {
        try {
            part.run();
        } catch (AssertionError | RuntimeException e) {
            failures.add("-Dsteward.route=" + route.seed() + " fails: " + e + "\n" + route);
        }
    }

    private static Stream<Long> seeds() {
        String given = System.getProperty("steward.route");
        return given == null
                ? LongStream.range(0, ROUTES).boxed()
                : Stream.of(given.split(",", -1)).map(Long::valueOf);
    }
}
