package dev.steward.cli.command;

import dev.steward.cli.view.RelativeTime;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.request.ChangeRequest;
import dev.steward.client.request.ChangeRequestFactory;
import dev.steward.client.request.StewardClient;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Filesystem;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.value.ModelStorage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "destroy",
        description =
                "Destroys a model with its applications and its namespace, now or after a time. Run it again to add a choice, or to wait.",
        footer = {
            "",
            "Examples:",
            "  steward destroy shop --after 30d --storage destroy",
            "  steward destroy shop --storage release --wait",
            "  steward destroy shop --storage destroy --force --timeout 5m --yes"
        })
public final class DestroyCommand extends EventSendingCommandBase {
    private static final Duration LONGEST_DELAY = Duration.ofDays(36_500);

    @Parameters(paramLabel = "MODEL", description = "By name or UUID.")
    String name = "";

    @Option(
            names = "--after",
            paramLabel = "TIME",
            description =
                    "Retire it: stop it now, and destroy it after this time, such as 30d. Until then, restore brings it back. 0 destroys a retired model now.")
    @Nullable
    Duration delay;

    @Option(
            names = "--storage",
            paramLabel = "destroy|release",
            description = "Erase the data on its volumes, or keep them. A model that has any waits for this choice.")
    @Nullable
    ModelStorage storage;

    @Option(
            names = "--force",
            description = "Go on past what is in the way, and list it. This never erases data by itself.")
    boolean force;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "How long --force waits for the model to empty, and again for the teardown.")
    @Nullable
    Duration timeout;

    @Mixin
    ConfirmationPrompt prompt = new ConfirmationPrompt();

    @Override
    Function<StewardClient, List<ChangeRequest>> prepare() {
        if (force == (timeout == null)) {
            throw new ParameterException(
                    prompt.spec.commandLine(),
                    "--force and --timeout go together. To wait for nothing, give --timeout 0.");
        }
        if (delay != null && (delay.isNegative() || delay.compareTo(LONGEST_DELAY) > 0)) {
            throw new ParameterException(
                    prompt.spec.commandLine(), "--after must be from 0 to " + LONGEST_DELAY.toDays() + "d.");
        }
        return client -> List.of(
                new ChangeRequestFactory(Instant.now()).destroy(client.lookup().model(name), storage, timeout, delay));
    }

    @Override
    void confirm(StewardClient client, ChangeRequest change) {
        ModelProjection model = client.lookup().model(name);
        var dying = (ModelDying) change.events().getFirst();
        var lines = new ArrayList<String>();
        Instant now = Instant.now();
        Optional<Instant> until = (delay == null
                        ? model.destroy().retiredUntil()
                        : Optional.ofNullable(dying.notBefore()))
                .filter(now::isBefore);
        String subject = "the " + model.label() + " (" + model.uuid() + ")";
        lines.add(until.map(time ->
                        "This suspends " + subject + " now, and destroys it with all that is in its namespace at "
                                + RelativeTime.of(time, now) + ".")
                .orElse("This destroys " + subject
                        + " with all that is in its namespace. Once that has begun, it cannot be undone."));
        for (ApplicationProjection application : model.applications()) {
            if (application.exists()) {
                lines.add("  application " + application.name()
                        + application.status().map(DestroyCommand::contents).orElse(""));
            }
            volumes(application).forEach(volume -> lines.add("  volume " + volume));
        }
        lines.add(
                switch (dying.storage()) {
                    case DESTROY ->
                        "The data on all its volumes is ERASED" + (until.isPresent() ? " then" : "")
                                + ", also on those that other tools made there.";
                    case RELEASE -> "Its volumes are kept, and listed at the end.";
                    case null ->
                        "If it has volumes, nothing is deleted until you give --storage destroy or --storage release.";
                });
        String restore = "`steward restore " + model.commandName() + "`";
        if (until.isPresent()) {
            lines.add("Until then, " + restore + " undoes this. --after 0 destroys it now instead.");
        } else if (!model.destroy().isAccepted()) {
            lines.add("To stop it now and destroy it later, give a time such as --after 30d. Until then, " + restore
                    + " undoes it.");
        }
        prompt.confirm(lines, model.name());
    }

    /**
     * Returns the names of the application's claims. Reports omit those that a StatefulSet among the objects still
     * uses, and those of suspended units, so a pattern such as {@code data-db-*} represents them.
     */
    static Stream<String> volumes(ApplicationProjection application) {
        Stream<String> reported = application.status().stream().flatMap(DestroyCommand::claims);
        Stream<String> templates = application.desired().stream()
                .flatMap(desired -> desired.specification().scalableObjects().stream())
                .flatMap(workload -> workload.at("spec")
                        .each("volumeClaimTemplates", "metadata", "name")
                        .map(template -> template.value() + "-" + workload.name() + "-*"));
        Stream<String> suspended = application.desired().stream()
                .filter(_ ->
                        application.status().filter(DestroyCommand::isSuspended).isPresent())
                .flatMap(desired -> desired.specification().storage().stream())
                .map(storage -> storage.name() + "-*-" + application.name() + "-*");
        return Stream.of(reported, templates, suspended)
                .flatMap(Function.identity())
                .distinct();
    }

    private static boolean isSuspended(ApplicationStatus report) {
        return report.status() == ApplicationStatus.Status.SUSPENDED;
    }

    private static Stream<String> claims(ApplicationStatus report) {
        return Stream.of(
                        report.units().stream()
                                .flatMap(unit -> unit.filesystems().stream())
                                .map(Filesystem::claim),
                        report.objects().stream()
                                .filter(object -> object.kind().equals("PersistentVolumeClaim"))
                                .map(ObjectStatus::name),
                        report.retainedVolumes().stream())
                .flatMap(Function.identity());
    }

    private static String contents(ApplicationStatus report) {
        if (isSuspended(report)) {
            return ", suspended";
        }
        return (report.units().isEmpty() && !report.objects().isEmpty()
                        ? ""
                        : ", units: " + report.units().size())
                + (report.objects().isEmpty()
                        ? ""
                        : ", objects: " + report.objects().size());
    }
}
