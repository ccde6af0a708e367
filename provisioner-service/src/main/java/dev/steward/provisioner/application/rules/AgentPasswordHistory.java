package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.Sha256;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The application's password, and the one that each workload's pods were given. A container reads the config Secret only
 * when it starts. The names of these components are the stored format.
 *
 * @param hash of the last password that was seen
 * @param given the {@linkplain #mark digest} of the password that each workload's pods have, by the workload's UID
 * @param replaced someone has deleted or changed the password
 */
public record AgentPasswordHistory(@Nullable String hash, Map<String, String> given, boolean replaced) {
    /** A pod template gets this annotation when its pods have to be started again with a new password. */
    public static final String RESTARTED_FOR = "steward/password-digest";

    static final AgentPasswordHistory NONE = new AgentPasswordHistory(null, Map.of(), false);

    private static final int MARK_LENGTH = 12;

    public AgentPasswordHistory {
        given = ImmutableCopy.sorted(given);
    }

    public static KubernetesObject restarting(KubernetesObject workload, String mark) {
        return workload.with(mark, "spec", "template", "metadata", "annotations", RESTARTED_FOR);
    }

    AgentPasswordHistory observing(DesiredApplication desired, ObservedApplication observed) {
        String current = observed.passwordHash();
        if (current == null) {
            // The Secret is deleted when the specification drops the short form, and that is no loss.
            return requireNonNull(desired.specification()).hasUnits() ? this : NONE;
        }
        String mark = mark(current);
        var next = new HashMap<String, String>();
        users(observed).forEach(live -> next.put(live.uid(), markOf(live, mark, observed)));
        return new AgentPasswordHistory(current, next, replaced || (hash != null && !hash.equals(current)));
    }

    AgentPasswordHistory withoutLoss() {
        return new AgentPasswordHistory(hash, given, false);
    }

    /** Restarts the pods that run with a password which the Secret no longer has. */
    Optional<ApplicationPlan> restartPods(ObservedApplication observed) {
        String current = observed.passwordHash();
        if (current == null || (current.equals(hash) && given.values().stream().allMatch(mark(current)::equals))) {
            return Optional.empty();
        }
        List<ApplicationWriteAction> restarts = users(observed)
                .filter(live -> !markOf(live, mark(current), observed).equals(mark(current)))
                .<ApplicationWriteAction>map(live -> new ApplicationWriteAction.RestartPods(live.ref(), mark(current)))
                .toList();
        return restarts.isEmpty() ? Optional.empty() : Optional.of(new ApplicationPlan.Write(restarts, true));
    }

    /**
     * Returns the mark of the password that the workload's pods have. A workload that no report has seen yet has the last
     * password that was seen, if it is older than the Secret.
     */
    private String markOf(KubernetesObject workload, String current, ObservedApplication observed) {
        if (workload.at("spec", "template", "metadata", "annotations").is(current, RESTARTED_FOR)) {
            return current;
        }
        boolean isOlderThanSecret = observed.shortForm(ResourceType.SECRET, ResourceNames.configSecret(observed.name()))
                .flatMap(ObservedObject::ours)
                .filter(workload::isOlderThan)
                .isPresent();
        return given.getOrDefault(workload.uid(), hash != null && isOlderThanSecret ? mark(hash) : current);
    }

    private static Stream<KubernetesObject> users(ObservedApplication observed) {
        ObjectRef secret = ResourceType.SECRET.ref(ResourceNames.configSecret(observed.name()));
        return observed.objects().stream()
                .filter(object -> object.kind() instanceof WorkloadKindHandler)
                .flatMap(object -> object
                        .writable()
                        .filter(live -> object.kind()
                                .references(live)
                                .anyMatch(use -> use.target().equals(secret)))
                        .stream());
    }

    /**
     * Returns a short digest of the hash. Other applications can read a pod's annotations, so the hash itself must not
     * be there.
     */
    private static String mark(String hash) {
        return Sha256.of(hash).substring(0, MARK_LENGTH);
    }
}
