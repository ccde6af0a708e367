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
import dev.steward.events.spec.Specification;
import dev.steward.events.value.Address;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Makes up what a sender says: two models that may share a name, two applications in each, and an external controller. */
final class History {
    static final List<ModelUuid> MODELS = List.of(
            new ModelUuid("00000000-0000-4000-8000-00000000000a"),
            new ModelUuid("00000000-0000-4000-8000-00000000000b"));
    static final List<ApplicationName> APPLICATIONS = List.of(new ApplicationName("db"), new ApplicationName("web"));
    static final ModelName COLLEAGUES = new ModelName("colleagues");
    private static final List<Controller> CONTROLLERS =
            Stream.of(1, 2, 3).map(History::controller).toList();
    static final ControllerUuid PEER = CONTROLLERS.getFirst().uuid();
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

    private final Chance chance;
    private final List<Event> events = new ArrayList<>();
    private long version;

    private History(long seed) {
        chance = new Chance(~seed);
    }

    static List<Event> of(long seed) {
        return new History(seed).make();
    }

    /** Returns the variables that the specification with this restart token states. */
    static List<String> variablesOf(String token) {
        return SPECIFICATIONS.stream()
                .map(Template::of)
                .filter(template -> template.token().equals(token))
                .flatMap(template -> template.variables().stream())
                .toList();
    }

    private List<Event> make() {
        for (ModelUuid model : MODELS) {
            ModelName name = chance.oneIn(12) ? COLLEAGUES : new ModelName(chance.oneIn(2) ? "shop" : "blog");
            events.add(new ModelCreated(
                    model, ++version, name, false, chance.oneIn(4) ? null : CONTROLLERS.getFirst(), null));
        }
        for (int left = 4 + chance.below(14); left > 0; left--) {
            ModelUuid model = MODELS.get(chance.oneIn(4) ? 1 : 0);
            ApplicationName name = APPLICATIONS.get(chance.oneIn(4) ? 1 : 0);
            int kind = chance.below(40);
            if (kind < 15) {
                // The application db always has storage, which cannot be added later.
                Specification specification = SPECIFICATIONS.get(name.value().equals("db") ? 1 + chance.below(3) : 0);
                events.add(new ApplicationDesired(
                        model, name, ++version, chance.oneIn(3) ? null : chance.below(3), specification));
            } else if (kind < 19) {
                events.add(new ApplicationScaled(model, name, ++version, chance.below(4)));
            } else if (kind < 26) {
                events.add(new ApplicationRemoved(
                        model,
                        name,
                        ++version,
                        chance.oneIn(2) ? ApplicationStorage.DESTROY : ApplicationStorage.KEEP));
            } else if (kind < 31) {
                migrate(model);
            } else if (kind < 36 && left < 6) {
                destroy(model);
            } else if (kind == 36 && left < 4) {
                events.add(new ModelReleased(model, ++version));
            } else if (kind > 36) {
                Controller peer = chance.among(CONTROLLERS);

                events.add(
                        chance.oneIn(3)
                                ? new ExternalControllerRemoved(PEER, ++version)
                                : new ExternalControllerAdded(PEER, ++version, null, peer.addresses(), peer.caCert()));
            }
        }
        return events;
    }

    private void migrate(ModelUuid model) {
        var id = new MigrationId("m" + version);
        Controller target = chance.among(CONTROLLERS);
        List<Phase> phases = chance.oneIn(3)
                ? List.of(Phase.QUIESCE, Phase.VALIDATION, Phase.ABORT)
                : List.of(Phase.QUIESCE, Phase.VALIDATION, Phase.SUCCESS, Phase.DONE);
        for (Phase phase : phases) {
            if (phase == phases.getLast() || !chance.oneIn(4)) {
                events.add(new MigrationPhaseChanged(model, ++version, id, phase, target, List.of()));
            }
            if (chance.oneIn(4)) {
                events.add(new ApplicationScaled(model, APPLICATIONS.getFirst(), ++version, chance.below(4)));
            } else if (chance.oneIn(20)) {
                destroy(model);
            }
        }
    }

    private void destroy(ModelUuid model) {
        Duration timeout = chance.oneIn(3) ? Duration.ofSeconds(5L * chance.below(4)) : null;
        ModelStorage storage = chance.oneIn(3) ? null : chance.oneIn(2) ? ModelStorage.RELEASE : ModelStorage.DESTROY;
        events.add(new ModelDying(model, ++version, timeout != null, timeout, storage, null));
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
