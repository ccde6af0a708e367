package dev.steward.provisioner.cluster;

import static java.util.Objects.requireNonNull;

import dev.steward.events.value.Controller;
import dev.steward.kubernetes.AgentSecret;
import dev.steward.kubernetes.Names;
import dev.steward.kubernetes.Writer;
import dev.steward.provisioner.model.Action;
import dev.steward.provisioner.model.Part;
import dev.steward.provisioner.model.Request;
import dev.steward.provisioner.model.Sighting;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An application's objects, as they were read once. Actions apply to exactly those versions.
 *
 * @param slots only the cluster-scoped part, unless the model has a namespace of its own
 */
public record ApplicationObjects(
        Request request,
        Map<Part, Slot> slots,
        List<Pod> pods,
        List<PersistentVolumeClaim> claims,
        List<HasMetadata> legacy,
        Sighting sighting) {
    /** Stops at the first that fails. */
    public void carryOut(List<Action> actions, Writer writer) {
        for (Action action : actions) {
            switch (action) {
                case Action.Put(Part part) -> slot(part).put(writer);
                case Action.Delete(Part part) -> writer.delete(live(part));
                case Action.Scale(int replicas) ->
                    writer.edit(live(Part.STATEFUL_SET), "spec", Manifests.scale(replicas));
                case Action.Repoint(Controller controller) ->
                    writer.edit(live(Part.SECRET), "data", AgentSecret.controllerData(controller));
                case Action.DeletePod(String name) -> writer.delete(Names.among(pods, name));
                case Action.GrowClaim(String name, String size) ->
                    Claims.grow(writer, Names.among(claims, name), size, live(Part.STATEFUL_SET));
                case Action.DisownClaim(String name) -> Claims.disown(writer, Names.among(claims, name));
                case Action.DeleteClaim(String name) -> writer.delete(Names.among(claims, name));
                case Action.DeleteLegacy(String title) ->
                    legacy.stream()
                            .filter(object -> LegacyObjects.title(object).equals(title))
                            .forEach(writer::deleteLegacy);
            }
        }
    }

    /** The StatefulSet, if it is ours. */
    Optional<StatefulSet> workload() {
        return Optional.ofNullable(slots.get(Part.STATEFUL_SET)).flatMap(slot -> slot.ours(StatefulSet.class));
    }

    private Slot slot(Part part) {
        return requireNonNull(slots.get(part));
    }

    private HasMetadata live(Part part) {
        return requireNonNull(slot(part).live());
    }
}
