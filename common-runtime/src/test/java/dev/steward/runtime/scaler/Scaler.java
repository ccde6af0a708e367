package dev.steward.runtime.scaler;

import dev.steward.runtime.RuntimeConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.annotation.Import;

/** The smallest service: it stores each application's scale, and reports it. */
@EnableAutoConfiguration
@Import({RuntimeConfiguration.class, ScaleInbox.class, ScaleReconciler.class})
public class Scaler {
    public static void main(String[] arguments) {
        application("process", new Script()).run(arguments);
    }

    public static SpringApplicationBuilder application(String replica, Script script) {
        return new SpringApplicationBuilder(Scaler.class)
                .properties("spring.config.name=scaler", "scaler.replica=" + replica)
                .initializers(context -> context.getBeanFactory().registerSingleton("script", script));
    }
}
