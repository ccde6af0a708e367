package dev.steward.runtime.testservice;

import dev.steward.runtime.support.ThreadBlockingGate;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.WorkKey;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.annotation.Import;

/** A minimal service for the tests. It stores the scale of each application, and reports it. */
@EnableAutoConfiguration
@Import({StubEventHandler.class, StubReconciler.class})
public class StubServiceApplication {
    // The runs of these keys misbehave when the service is started as a process.
    public static final WorkKey HANGS = new WorkKey("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10", "hangs");
    public static final WorkKey FAILS = StubServiceEventFactory.sibling(HANGS, "fails");
    public static final WorkKey RUNS_OUT_OF_MEMORY = StubServiceEventFactory.sibling(HANGS, "leaks");
    public static final WorkKey RUNS_OUT_ON_ANOTHER_THREAD = StubServiceEventFactory.sibling(HANGS, "leaks-elsewhere");
    public static final WorkKey RUNS_OUT_IN_A_LIBRARY = StubServiceEventFactory.sibling(HANGS, "leaks-unseen");

    public static void main(String[] arguments) {
        var script = new StubReconcilerScript();
        script.onRun(HANGS, new ThreadBlockingGate()::hold);
        script.onRun(FAILS, _ -> ReconcileOutcome.failed("the peer says no"));
        script.onRun(RUNS_OUT_OF_MEMORY, _ -> {
            throw new OutOfMemoryError("as scripted");
        });
        script.onRun(RUNS_OUT_ON_ANOTHER_THREAD, call -> {
            Thread.ofPlatform().start(() -> {
                throw new OutOfMemoryError("as scripted");
            });
            return call.usual();
        });
        script.onRun(RUNS_OUT_IN_A_LIBRARY, call -> {
            LoggerFactory.getLogger("library")
                    .debug("Going on", new IllegalStateException(new OutOfMemoryError("as scripted")));
            return call.usual();
        });
        application("process", script).run(arguments);
    }

    public static SpringApplicationBuilder application(String replica, StubReconcilerScript script) {
        return new SpringApplicationBuilder(StubServiceApplication.class)
                .properties("spring.config.name=scaler", "scaler.replica=" + replica)
                .initializers(context -> context.getBeanFactory().registerSingleton("script", script));
    }
}
