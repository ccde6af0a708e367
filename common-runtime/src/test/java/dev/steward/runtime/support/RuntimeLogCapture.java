package dev.steward.runtime.support;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.LoggerFactory;

/** Collects what the runtime logs until it is closed. */
public final class RuntimeLogCapture extends AppenderBase<ILoggingEvent> implements AutoCloseable {
    private final Logger logger = (Logger) LoggerFactory.getLogger("dev.steward.runtime");
    private final List<String> lines = new CopyOnWriteArrayList<>();

    public RuntimeLogCapture() {
        start();
        logger.addAppender(this);
    }

    public void awaitLines(int count, String part) {
        AwaitilityDefaults.eventually()
                .until(() -> lines.stream().filter(line -> line.contains(part)).count() >= count);
    }

    @Override
    protected void append(ILoggingEvent event) {
        lines.add(event.getFormattedMessage());
    }

    @Override
    public void close() {
        logger.detachAppender(this);
    }
}
