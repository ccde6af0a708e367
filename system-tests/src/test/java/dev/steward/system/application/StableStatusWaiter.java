package dev.steward.system.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.support.SharedSandbox;
import java.time.Duration;
import java.util.function.Predicate;

/**
 * Waits for an application's status, and then checks that it lasts. A user would miss a status that lasts only a
 * moment.
 */
record StableStatusWaiter(SharedSandbox steward, ModelDriver model) {
    private static final Duration STABLE_FOR = Duration.ofSeconds(3);

    ApplicationStatus awaitReason(String application, Reason reason) {
        return awaitReport(application, reason.code(), report -> reason.matches(report.reason()));
    }

    ApplicationStatus awaitStatus(String application, ApplicationStatus.Status status) {
        return awaitReport(application, status.word(), report -> report.status() == status);
    }

    ApplicationStatus awaitReport(String application, String what, Predicate<ApplicationStatus> test) {
        ApplicationStatus first = model.awaitApplication(application, what, test);
        await().during(STABLE_FOR)
                .atMost(STABLE_FOR.multipliedBy(5))
                .pollInterval(Duration.ofMillis(500))
                .untilAsserted(() -> assertThat(steward.reportsAbout(first.key()))
                        .filteredOn(report -> report.key().equals(first.key()) && report.sequence() >= first.sequence())
                        .map(ApplicationStatus.class::cast)
                        .allMatch(test, what));
        return first;
    }
}
