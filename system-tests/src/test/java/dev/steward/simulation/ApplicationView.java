package dev.steward.simulation;

import static java.util.Comparator.comparing;

import dev.steward.events.report.Filesystem;
import dev.steward.events.report.Unit;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import dev.steward.provisioner.model.Action;
import dev.steward.provisioner.model.Part;
import dev.steward.provisioner.model.Presence;
import dev.steward.provisioner.model.Request;
import dev.steward.provisioner.model.Sighting;
import dev.steward.provisioner.model.Size;
import dev.steward.simulation.Thing.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** An application's simulated objects as they were read once: what its rules see of them, and the writes for their actions. */
final class ApplicationView {
    private static final List<Part> PARTS =
            List.of(Part.SERVICE_ACCOUNT, Part.CLUSTER_ROLE_BINDING, Part.SECRET, Part.STATEFUL_SET);
    private static final Size SIZE = Size.ofBytes(BigDecimal.valueOf(1 << 30));

    private final Request request;
    private final String home;
    private final Presence namespace;
    private final Map<Part, Thing> parts = new EnumMap<>(Part.class);
    private final List<Thing> units = new ArrayList<>();

    ApplicationView(Request request, Map<Thing.Key, Thing> things) {
        this.request = request;
        home = request.model().created() == null
                ? "?"
                : request.model().created().name().value();
        Presence found = presence(things.get(new Thing.Key(Kind.NAMESPACE, "", home)), request.modelUuid());
        namespace = found == Presence.FOREIGN ? Presence.MISSING : found;
        boolean inside = namespace != Presence.MISSING
                || (found == Presence.FOREIGN
                        && request.model().destroying()
                        && things.get(new Thing.Key(Kind.NAMESPACE, "", home)).model != null);
        for (Part part : PARTS) {
            if (inside || part == Part.CLUSTER_ROLE_BINDING) {
                parts.put(part, things.get(blank(part).key));
            }
        }
        for (Thing thing : things.values()) {
            if ((thing.is(Kind.POD) || thing.is(Kind.CLAIM))
                    && inside
                    && request.modelUuid().equals(thing.model)
                    && request.name().equals(thing.application)) {
                units.add(thing);
            }
        }
        units.sort(comparing(thing -> thing.key.name()));
    }

    static Presence presence(Thing thing, ModelUuid model) {
        return thing == null
                ? Presence.MISSING
                : !model.equals(thing.model)
                        ? Presence.FOREIGN
                        : thing.terminating ? Presence.TERMINATING : Presence.CURRENT;
    }

    Sighting sighting() {
        Thing set = ours(Part.STATEFUL_SET);
        Thing secret = ours(Part.SECRET);
        Controller controller = request.model().controller();
        return new Sighting(
                namespace,
                parts.keySet().stream()
                        .map(part -> new Sighting.Found(part, part.name(), presence(part)))
                        .toList(),
                set == null
                        ? null
                        : new Sighting.Workload(
                                set.replicas,
                                set.ready,
                                true,
                                true,
                                null,
                                set.specification.storage().stream()
                                        .map(storage -> new Sighting.Template(
                                                storage.name(), SIZE, null, List.of("ReadWriteOnce")))
                                        .toList()),
                units.stream()
                        .filter(thing -> thing.is(Kind.POD))
                        .map(pod -> new Sighting.Pod(
                                pod.key.name(),
                                "uid-" + pod.uid,
                                pod.ordinal,
                                set != null && set.specification.equals(pod.specification),
                                pod.terminating
                                        ? Unit.Status.TERMINATED
                                        : pod.ready ? Unit.Status.RUNNING : Unit.Status.ALLOCATING,
                                "",
                                null,
                                List.of()))
                        .toList(),
                units.stream()
                        .filter(thing -> thing.is(Kind.CLAIM))
                        .map(claim -> new Sighting.Claim(
                                "uid-" + claim.uid,
                                claim.ordinal,
                                claim.terminating,
                                false,
                                new Filesystem(
                                        "data",
                                        claim.key.name(),
                                        null,
                                        null,
                                        claim.ready ? Filesystem.Status.ATTACHED : Filesystem.Status.PENDING),
                                new Sighting.Room(SIZE, SIZE, Size.ZERO, false),
                                ""))
                        .toList(),
                List.of(),
                secret == null ? null : "hash-" + secret.uid,
                secret != null && controller != null && !controller.equals(secret.controller),
                List.of(),
                List.of());
    }

    Write writeFor(Action action) {
        ModelUuid by = request.modelUuid();
        return switch (action) {
            case Action.Put(Part part)
            when parts.get(part) == null ->
                Write.create(by, blank(part).changed(it -> {
                    specify(it);
                    it.replicas = request.application().scale();
                    it.controller = request.model().controller();
                }));
            case Action.Put(Part part) -> Write.update(by, parts.get(part), this::specify);
            case Action.Delete(Part part) -> Write.delete(by, parts.get(part));
            case Action.Scale(int replicas) ->
                Write.update(by, parts.get(Part.STATEFUL_SET), it -> {
                    it.replicas = replicas;
                    it.ready = false;
                });
            case Action.Repoint(Controller controller) ->
                new Write(
                        by,
                        parts.get(Part.SECRET),
                        parts.get(Part.SECRET).changed(it -> it.controller = controller),
                        true);
            case Action.DeletePod(String name) -> Write.delete(by, unit(Kind.POD, name));
            case Action.DeleteClaim(String name) -> Write.delete(by, unit(Kind.CLAIM, name));
            default -> throw new AssertionError("Nothing in the simulation calls for " + action);
        };
    }

    private void specify(Thing thing) {
        thing.of(
                request.modelUuid(),
                request.name(),
                request.application().desired().version());
        thing.specification = request.application().specification();
        thing.ready = false;
    }

    private Presence presence(Part part) {
        Presence presence = presence(parts.get(part), request.modelUuid());
        boolean differs = presence == Presence.CURRENT
                && part == Part.STATEFUL_SET
                && !parts.get(part).specification.equals(request.application().specification());
        return differs ? Presence.OUTDATED : presence;
    }

    private Thing ours(Part part) {
        Thing thing = parts.get(part);
        return thing != null && request.modelUuid().equals(thing.model) ? thing : null;
    }

    private Thing unit(Kind kind, String name) {
        return units.stream()
                .filter(thing -> thing.is(kind) && thing.key.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    private Thing blank(Part part) {
        return part == Part.CLUSTER_ROLE_BINDING
                ? new Thing(Kind.CLUSTER_ROLE_BINDING, "", request.modelUuid() + "-" + request.name())
                : new Thing(Kind.valueOf(part.name()), home, request.name().value());
    }
}
