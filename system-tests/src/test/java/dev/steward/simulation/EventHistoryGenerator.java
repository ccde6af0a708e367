package dev.steward.simulation;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.Address;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Generates a sender's events about two models that may share a name, three applications in each, and an external
 * controller. A {@code notBefore} counts from the epoch here, and from the moment of sending once it is sent.
 */
final class EventHistoryGenerator {
    static final List<ModelUuid> MODELS = List.of(
            new ModelUuid("00000000-0000-4000-8000-00000000000a"),
            new ModelUuid("00000000-0000-4000-8000-00000000000b"));
    /** This application is always {@code statusOnly}. */
    static final ApplicationName STATUS_ONLY = new ApplicationName("site");

    static final List<ApplicationName> APPLICATIONS =
            List.of(new ApplicationName("db"), new ApplicationName("web"), STATUS_ONLY);
    /** Someone else has a namespace of this name. */
    static final ModelName TAKEN_NAME = new ModelName("colleagues");

    /** This outlasts a history, unless the clock is set forward. */
    static final Duration LONG_RETIREMENT = Duration.ofDays(30);

    private static final List<Controller> CONTROLLERS =
            Stream.of(1, 2, 3).map(EventHistoryGenerator::controller).toList();
    static final ControllerUuid EXTERNAL_CONTROLLER = CONTROLLERS.getFirst().uuid();
    private static final List<Specification> SPECIFICATIONS = Stream.of(
                    "\"restartToken\": \"plain\"",
                    "\"restartToken\": \"kept\", \"objects\": [{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"metadata\": {\"name\": \"db\"}}], \"storage\": [{\"name\": \"data\", \"size\": \"1Gi\"}]",
                    "\"restartToken\": \"trusted\", \"trust\": true, \"storage\": [{\"name\": \"data\", \"size\": \"1Gi\"}]",
                    "\"restartToken\": \"slow\", \"unitTeardown\": {\"timeout\": \"20s\"}, \"storage\": [{\"name\": \"data\", \"size\": \"1Gi\"}]")
            .map(fields -> Json.read(
                    "{\"containers\": [{\"name\": \"main\", \"image\": \"example:1\""
                            + (fields.contains("trusted") ? ", \"env\": {\"DEBUG\": \"1\"}" : "") + "}], " + fields
                            + "}",
                    Specification.class))
            .toList();

    private static final Specification OBSERVED =
            Json.read("{\"statusOnly\": true, \"restartToken\": \"observed\"}", Specification.class);

    private final SeededRandom random;
    private final List<Event> events = new ArrayList<>();
    private final Map<ModelUuid, ModelCreated> definitions = new HashMap<>();
    private final boolean hasGuardRails;
    private final boolean hasRunStates;
    private final boolean hasRetirements;
    private long version;

    private EventHistoryGenerator(long seed) {
        random = new SeededRandom(~seed);
        hasGuardRails = random.oneIn(3);
        hasRunStates = random.oneIn(3);
        hasRetirements = random.oneIn(3);
    }

    static List<Event> generate(long seed) {
        return new EventHistoryGenerator(seed).generate();
    }

    /** Returns a short history in which a hosted model goes through its whole life while its system model is dying. */
    static List<Event> lifeOfAHostedModel() {
        ModelUuid system = MODELS.getFirst();
        ModelUuid hosted = MODELS.getLast();
        ApplicationName db = APPLICATIONS.getFirst();
        var migration = new MigrationId("m");
        return List.of(
                new ModelCreated(hosted, 1, new ModelName("shop"), false, CONTROLLERS.getFirst(), null),
                new ModelCreated(system, 2, new ModelName("blog"), true, CONTROLLERS.getFirst(), null),
                new ModelDying(system, 3, false, null, ModelStorage.DESTROY, null),
                new ApplicationDesired(hosted, STATUS_ONLY, 4, null, OBSERVED),
                new ApplicationDesired(hosted, db, 5, 1, SPECIFICATIONS.get(1)),
                new MigrationPhaseChanged(hosted, 6, migration, Phase.QUIESCE, CONTROLLERS.getLast(), List.of()),
                new MigrationPhaseChanged(hosted, 7, migration, Phase.VALIDATION, CONTROLLERS.getLast(), List.of()),
                new MigrationPhaseChanged(hosted, 8, migration, Phase.ABORT, CONTROLLERS.getLast(), List.of()),
                new ModelDying(hosted, 9, false, null, ModelStorage.DESTROY, null));
    }

    /** Returns a short history in which a model with a quota is paused, suspended, retired and restored. */
    static List<Event> lifeOfATenant() {
        ModelUuid model = MODELS.getFirst();
        var rails = new GuardRails(Map.of(), Map.of(), Map.of("pods", "20"), Map.of(), null, List.of());
        return List.of(
                new ModelCreated(model, 1, new ModelName("shop"), false, null, null, null, rails),
                new ApplicationDesired(model, APPLICATIONS.getFirst(), 2, 1, SPECIFICATIONS.get(1)),
                new ModelStateChanged(model, 3, ModelRunState.PAUSED),
                new ModelStateChanged(model, 4, ModelRunState.SUSPENDED),
                new ModelDying(model, 5, false, null, ModelStorage.DESTROY, null, Instant.EPOCH.plus(LONG_RETIREMENT)),
                new ModelRestored(model, 6));
    }

    /** Returns whether the specification with this restart token gives its units time to tear down. */
    static boolean hasTeardown(String token) {
        return SPECIFICATIONS.stream().anyMatch(it -> token.equals(it.restartToken()) && it.unitTeardown() != null);
    }

    /** Returns the variables that the specification with this restart token states. */
    static List<String> variablesOf(String token) {
        return SPECIFICATIONS.stream()
                .map(SimulatedPodTemplate::of)
                .filter(template -> template.token().equals(token))
                .flatMap(template -> template.variables().stream())
                .toList();
    }

    private List<Event> generate() {
        boolean hasSystemModel = random.oneIn(5);
        create(MODELS.getFirst(), hasSystemModel);
        create(MODELS.getLast(), false);
        boolean hasStatusOnly = random.oneIn(5);
        for (int left = 4 + random.nextInt(14); left > 0; left--) {
            ModelUuid model = MODELS.get(random.oneIn(4) ? 1 : 0);
            if (random.oneIn(3) && addModelEvent(model, left)) {
                continue;
            }
            addAnyEvent(
                    model,
                    hasStatusOnly && random.oneIn(2) ? STATUS_ONLY : APPLICATIONS.get(random.oneIn(4) ? 1 : 0),
                    left);
        }
        if (hasSystemModel && random.oneIn(2)) {
            destroy(MODELS.getFirst());
        }
        if (random.oneIn(6)) {
            // The first model's other events have to wait for it, perhaps for longer than the retention.
            Event created = events.removeFirst();
            events.add(random.oneIn(2) ? events.size() : random.nextInt(events.size()), created);
        }
        return events;
    }

    /** A model that has a controller has the first one, so a system model hosts it. */
    private void create(ModelUuid model, boolean isSystem) {
        ModelName name = random.oneIn(12) ? TAKEN_NAME : new ModelName(random.oneIn(2) ? "shop" : "blog");
        Controller controller = !isSystem && random.oneIn(4) ? null : CONTROLLERS.getFirst();
        define(new ModelCreated(model, 1, name, isSystem, controller, null));
    }

    /** Sends the model's definition, with new guard rails. */
    private void define(ModelCreated model) {
        GuardRails rails = hasGuardRails ? GuardRailGenerator.generate(random) : GuardRails.NONE;
        definitions.put(model.modelUuid(), model);
        events.add(new ModelCreated(
                model.modelUuid(), ++version, model.name(), model.isSystem(), model.controller(), null, null, rails));
    }

    /** Returns false if the history lacks the feature that was drawn. */
    private boolean addModelEvent(ModelUuid model, int left) {
        int choice = random.nextInt(5);
        if (choice < 2 && hasGuardRails) {
            define(definitions.get(model));
        } else if (choice < 4 && hasRunStates) {
            events.add(new ModelStateChanged(model, ++version, random.among(List.of(ModelRunState.values()))));
        } else if (choice > 2 && hasRetirements) {
            retireAndRestore(model, left < 6);
        } else {
            return false;
        }
        return true;
    }

    /** Early in a history the restore comes in time, so that the later events have an effect. */
    private void retireAndRestore(ModelUuid model, boolean isNearTheEnd) {
        if (isNearTheEnd) {
            destroy(model);
        } else {
            destroy(model, LONG_RETIREMENT);
        }
        long dying = version;
        if (random.oneIn(4)) {
            addAnyEvent(model, APPLICATIONS.getFirst(), Integer.MAX_VALUE);
        }
        if (!isNearTheEnd || !random.oneIn(4)) {
            events.add(new ModelRestored(model, random.oneIn(4) ? dying : ++version));
        }
    }

    /** Returns the event as it is sent at this time. */
    static Event sentAt(Instant now, Event event) {
        return event instanceof ModelDying dying && dying.notBefore() != null
                ? new ModelDying(
                        dying.modelUuid(),
                        dying.version(),
                        dying.force(),
                        dying.timeout(),
                        dying.storage(),
                        null,
                        now.plusMillis(dying.notBefore().toEpochMilli()))
                : event;
    }

    /** A model is destroyed or released only near the end, so that most events have an effect. */
    private void addAnyEvent(ModelUuid model, ApplicationName name, int left) {
        int choice = random.nextInt(40);
        if (choice < 15) {
            events.add(new ApplicationDesired(
                    model, name, ++version, random.oneIn(3) ? null : random.nextInt(3), specificationOf(name)));
        } else if (choice < 19) {
            events.add(new ApplicationScaled(model, name, ++version, random.nextInt(4)));
        } else if (choice < 26) {
            events.add(new ApplicationRemoved(
                    model, name, ++version, random.oneIn(2) ? ApplicationStorage.DESTROY : ApplicationStorage.KEEP));
        } else if (choice < 31) {
            migrate(model);
        } else if (choice < 36 && left < 6) {
            destroy(model);
        } else if (choice == 36 && left < 4) {
            events.add(new ModelReleased(model, ++version));
        } else if (choice > 36) {
            Controller peer = random.among(CONTROLLERS);
            events.add(
                    random.oneIn(3)
                            ? new ExternalControllerRemoved(EXTERNAL_CONTROLLER, ++version)
                            : new ExternalControllerAdded(
                                    EXTERNAL_CONTROLLER, ++version, null, peer.addresses(), peer.caCert()));
        }
    }

    /** The application db always has storage, because storage cannot be added later. */
    private Specification specificationOf(ApplicationName name) {
        return name.equals(STATUS_ONLY)
                ? OBSERVED
                : SPECIFICATIONS.get(name.value().equals("db") ? 1 + random.nextInt(3) : 0);
    }

    private void migrate(ModelUuid model) {
        var id = new MigrationId("m" + version);
        Controller target = random.among(CONTROLLERS);
        List<Phase> phases = random.oneIn(3)
                ? List.of(Phase.QUIESCE, Phase.VALIDATION, Phase.ABORT)
                : List.of(Phase.QUIESCE, Phase.VALIDATION, Phase.SUCCESS, Phase.DONE);
        for (Phase phase : phases) {
            if (phase == phases.getLast() || !random.oneIn(4)) {
                events.add(new MigrationPhaseChanged(model, ++version, id, phase, target, List.of()));
            }
            if (random.oneIn(4)) {
                events.add(new ApplicationScaled(model, APPLICATIONS.getFirst(), ++version, random.nextInt(4)));
            } else if (random.oneIn(20)) {
                destroy(model);
            }
        }
    }

    private void destroy(ModelUuid model) {
        boolean retires = hasRetirements && !random.oneIn(4);
        destroy(model, !retires ? null : random.oneIn(4) ? LONG_RETIREMENT : Duration.ofSeconds(random.nextInt(20)));
    }

    /** @param retirement null if the model is to go at once */
    private void destroy(ModelUuid model, Duration retirement) {
        Duration timeout = random.oneIn(3) ? Duration.ofSeconds(5L * random.nextInt(4)) : null;
        ModelStorage storage = random.oneIn(3) ? null : random.oneIn(2) ? ModelStorage.RELEASE : ModelStorage.DESTROY;
        events.add(new ModelDying(
                model,
                ++version,
                timeout != null,
                timeout,
                storage,
                null,
                retirement == null ? null : Instant.EPOCH.plus(retirement)));
    }

    private static Controller controller(int number) {
        try {
            return new Controller(
                    new ControllerUuid("00000000-0000-4000-8000-00000000000" + number),
                    List.of(new Address("192.0.2." + number)),
                    Files.readString(Path.of("../common-events/src/test/resources/home-ca.pem")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
