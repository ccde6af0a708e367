package dev.steward.cli.apply;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.steward.cli.CliException;
import dev.steward.cli.file.CliInputFileParser;
import dev.steward.cli.file.ParsedCliInput;
import dev.steward.cli.file.ParsedCliInput.ApplicationDefinition;
import dev.steward.cli.file.ParsedCliInput.ControllerDefinition;
import dev.steward.cli.file.ParsedCliInput.ModelDefinition;
import dev.steward.cli.file.ParsedManifest;
import dev.steward.client.ChangeRequestException;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.EventAndReportProjection;
import dev.steward.client.readmodel.JujuControllerProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.NameLookup;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.client.request.ChangeRequest;
import dev.steward.client.request.WaitCondition;
import dev.steward.events.SafeText;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.Event;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import dev.steward.events.version.ScaleRules;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Builds the requests for the definitions that have changed. If any definition cannot be applied, all are refused. */
public final class ApplyRequestFactory {
    public static final String NO_TARGET =
            "This is a Kubernetes manifest. Add --model MODEL --app APPLICATION to say whose objects these are, or name the file in an Application's objectsFrom.";

    private final ReadModel readModel;
    private final Instant now;
    private final Map<String, ModelProjection> models = new HashMap<>();
    private final Map<EventAndReportProjection, String> places = new HashMap<>();

    private ApplyRequestFactory(ReadModel readModel, Instant now) {
        this.readModel = readModel;
        this.now = now;
    }

    /** Returns a request for each definition. Models come first, so an application may be anywhere in the files. */
    public static List<ChangeRequest> changes(List<ParsedCliInput> items, ReadModel readModel, Instant now) {
        var factory = new ApplyRequestFactory(readModel, now);
        var changes = new ArrayList<ChangeRequest>();
        var faults = new ArrayList<ParsedCliInput.Fault>();
        for (ParsedCliInput item : items.stream()
                .filter(it -> !(it instanceof ParsedCliInput.Notice))
                .sorted(comparing(it -> !(it instanceof ModelDefinition)))
                .toList()) {
            try {
                changes.add(factory.change(item));
            } catch (CliException | ChangeRequestException e) {
                faults.add(new ParsedCliInput.Fault(item.place(), String.valueOf(e.getMessage())));
            }
        }
        CliInputFileParser.throwIfAnyFault(faults);
        return changes;
    }

    private ChangeRequest change(ParsedCliInput item) {
        return switch (item) {
            case ModelDefinition model -> model(model);
            case ApplicationDefinition application -> application(application);
            case ControllerDefinition controller -> controller(controller);
            case ParsedCliInput.RawEvent _ ->
                throw CliException.refused(
                        "This is a raw event. Send it with a Kafka client such as kcat, or write it as a definition with a kind.");
            case ParsedManifest _ -> throw CliException.refused(NO_TARGET);
            case ParsedCliInput.Notice _ -> throw new IllegalArgumentException("A notice changes nothing.");
            case ParsedCliInput.Fault fault -> throw CliException.refused(fault.problem());
        };
    }

    private ChangeRequest model(ModelDefinition definition) {
        ModelCreated given = definition.created();
        String name = given.name().value();
        ModelProjection model = defineOnce(resolve(definition), definition);
        models.put(name, model);
        models.put(model.key(), model);
        NameLookup.requireChangeable(model);
        LongFunction<ModelCreated> created = version -> new ModelCreated(
                model.uuid(),
                version,
                given.name(),
                given.isSystem(),
                given.controller(),
                given.afterMigration(),
                given.cluster(),
                given.guardRails());
        ModelCreated before = model.latest(ModelCreated.class).orElse(null);
        long version = model.nextVersion(now);
        var events = new ArrayList<Event>();
        ModelCreated request = before;
        if (request == null || !request.equals(created.apply(request.version()))) {
            checkChange(model, before, given);
            request = created.apply(version);
            events.add(request);
        }
        var conditions = new ArrayList<>(List.of(WaitCondition.modelAvailable(model, request)));
        List<Resource> resources = definition.resources();
        if (resources != null
                && !Set.copyOf(resources)
                        .equals(Set.copyOf(model.latest(ModelResourcesChanged.class)
                                .map(ModelResourcesChanged::resources)
                                .orElse(List.of())))) {
            events.add(new ModelResourcesChanged(model.uuid(), version, resources));
            conditions.add(WaitCondition.observed(model, events.getLast()));
        }
        var change = new ChangeRequest(
                "model " + name,
                events.isEmpty() ? "unchanged" : before == null ? "created" : "changed",
                events,
                conditions);
        List<String> dropped =
                before == null ? List.of() : DroppedGuardRails.between(before.guardRails(), given.guardRails());
        return (dropped.isEmpty() ? change : change.noting("drops " + String.join(", ", dropped))).notingHoldOf(model);
    }

    private ModelProjection resolve(ModelDefinition definition) {
        String name = definition.created().name().value();
        ModelUuid uuid = definition.uuid();
        ModelProjection earlier = models.get(name);
        if (earlier != null) {
            return earlier;
        }
        if (uuid != null && !readModel.model(uuid).name().equals(uuid.value())) {
            return readModel.model(uuid);
        }
        ModelProjection sameName = new NameLookup(readModel).liveModel(name).orElse(null);
        if (sameName != null && uuid != null) {
            throw CliException.refused("The model " + name + " exists, with the UUID " + sameName.uuid() + ".");
        }
        return sameName != null
                ? sameName
                : readModel.model(
                        requireNonNullElse(uuid, new ModelUuid(UUID.randomUUID().toString())));
    }

    private static void checkChange(ModelProjection model, @Nullable ModelCreated before, ModelCreated given) {
        if (before == null) {
            return;
        }
        before.conflictingFixedField(given).ifPresent(field -> {
            throw CliException.refused("The " + field + " of the " + model.label() + " cannot change."
                    + (field.equals("cluster") ? " It is " + before.clusterOrDefault() + "." : ""));
        });
        if (Objects.equals(before.controller(), given.controller())
                && Objects.equals(before.afterMigration(), given.afterMigration())) {
            return;
        }
        if (before.controller() != null && given.controller() == null) {
            throw CliException.refused("The " + model.label()
                    + " has a controller, and this definition would take it from the agents. Give it here too.");
        }
        model.lastSuccessNotNamedBy(given)
                .filter(success -> !Objects.equals(success.target(), given.controller()))
                .ifPresent(success -> {
                    throw CliException.refused("The " + model.label()
                            + " has migrated. To change its controller, add afterMigration: " + success.migrationId());
                });
    }

    private ChangeRequest application(ApplicationDefinition definition) {
        ModelProjection model = NameLookup.requireChangeable(
                models.computeIfAbsent(definition.model().toLowerCase(Locale.ROOT), this::existingModel));
        ApplicationDesired given = definition.desired();
        ApplicationProjection application = defineOnce(model.application(given.name()), definition);
        String label =
                "application " + (model.latest(ModelCreated.class).isPresent() ? model.name() : definition.model())
                        + "/" + given.name();
        // The specifications are compared as JSON text, because the order of environment variables matters.
        boolean same = application
                .desired()
                .filter(before -> Json.write(before.specification()).equals(Json.write(given.specification())))
                .isPresent();
        OptionalInt stated = ScaleRules.requestedScale(given);
        if (same && !application.hasExpired() && (stated.isEmpty() || stated.equals(application.statedScale()))) {
            return ChangeRequest.unchanged(
                    label,
                    WaitCondition.applicationActive(
                            application, application.lastRequest().orElseThrow()));
        }
        long version = application.nextVersion(now);
        boolean losesUnits = !given.specification().objects().isEmpty()
                && !given.specification().hasUnits()
                && application
                        .desired()
                        .filter(before -> before.specification().hasUnits())
                        .isPresent();
        return ChangeRequest.of(
                        label,
                        losesUnits
                                ? "changed; the objects replace its containers"
                                : application.exists() ? "changed" : "created",
                        WaitCondition.applicationActive(
                                application,
                                new ApplicationDesired(
                                        model.uuid(), given.name(), version, given.scale(), given.specification())))
                .notingHoldOf(model);
    }

    /** Returns the model or refuses. Only a Model definition creates one, so that a misspelt name cannot. */
    private ModelProjection existingModel(String name) {
        var lookup = new NameLookup(readModel);
        if (lookup.allModels(name).isEmpty()) {
            throw CliException.refused(
                    "There is no model " + SafeText.quoted(name) + ". `steward status` lists them. To create it,"
                            + " add a file with the document {kind: Model, name: " + name + "}.");
        }
        return lookup.model(name);
    }

    private ChangeRequest controller(ControllerDefinition definition) {
        ExternalControllerAdded given = definition.added();
        JujuControllerProjection controller = defineOnce(readModel.controller(given.controllerUuid()), definition);
        String label = "controller " + requireNonNullElse(given.alias(), controller.key());
        LongFunction<Event> added = version -> new ExternalControllerAdded(
                given.controllerUuid(), version, given.alias(), given.addresses(), given.caCert());
        Event before = controller.lastRequest().orElse(null);
        if (before != null && before.equals(added.apply(before.version()))) {
            return ChangeRequest.unchanged(
                    label,
                    WaitCondition.controllerStatus(controller, before, ExternalControllerStatus.Status.CONNECTED));
        }
        long version = controller.nextVersion(now);
        return ChangeRequest.of(
                label,
                before instanceof ExternalControllerAdded ? "changed" : "created",
                WaitCondition.controllerStatus(
                        controller, added.apply(version), ExternalControllerStatus.Status.CONNECTED));
    }

    private <S extends EventAndReportProjection> S defineOnce(S subject, ParsedCliInput definition) {
        String earlier = places.putIfAbsent(subject, definition.place());
        if (earlier != null) {
            throw CliException.refused("This is also defined at " + earlier + ".");
        }
        return subject;
    }
}
