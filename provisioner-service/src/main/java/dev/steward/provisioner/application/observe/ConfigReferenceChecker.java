package dev.steward.provisioner.application.observe;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.application.rules.PodDiagnosis;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.SecretKindHandler;
import dev.steward.provisioner.kinds.SecretOrConfigMapReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the Secrets and ConfigMaps that an application refers to and does not make itself. It does so before an
 * object is written, and while one of its pods does not run. Their values go nowhere.
 */
final class ConfigReferenceChecker {
    private final Map<ObjectRef, List<SecretOrConfigMapReference>> missing = new HashMap<>();
    private final List<Condition> forbidden = new ArrayList<>();

    private record Use(ObservedObject user, SecretOrConfigMapReference reference) {}

    ConfigReferenceChecker(
            CachingKubernetesObjectReader reader, DesiredApplication desired, List<ObservedObject> objects) {
        Set<ObjectRef> own = objects.stream()
                .filter(ObservedObject::isDesired)
                .map(ObservedObject::ref)
                .collect(toSet());
        var usesByTarget = new LinkedHashMap<ObjectRef, List<Use>>();
        for (ObservedObject object : objects) {
            if (!object.isDesired() || !(object.needsWrite() || object.hasUnreadyPod())) {
                continue;
            }
            object.kind()
                    .references(object.manifest())
                    // The server refuses a pod that gives an impossible name.
                    .filter(use -> !own.contains(use.target()) && isValidName(use.name()))
                    .forEach(use -> usesByTarget
                            .computeIfAbsent(use.target(), _ -> new ArrayList<>())
                            .add(new Use(object, use)));
        }
        // One target is in memory at a time, since a pod may refer to hundreds, each of a megabyte.
        usesByTarget.forEach((ref, uses) -> {
            Optional<KubernetesObject> target =
                    reader.getAnyones(uses.getFirst().reference().type(), desired.namespace(), ref.name());
            uses.forEach(use -> check(use.user(), use.reference(), target));
        });
    }

    Map<ObjectRef, List<SecretOrConfigMapReference>> missing() {
        return missing;
    }

    List<Condition> forbidden() {
        return forbidden;
    }

    private void check(ObservedObject user, SecretOrConfigMapReference use, Optional<KubernetesObject> target) {
        if (use.isSecret()
                && target.filter(ConfigReferenceChecker::holdsCredential).isPresent()) {
            forbidden.add(PodDiagnosis.forbidden(use, user));
        } else if (target.filter(found -> hasKey(found, use.key())).isEmpty()) {
            missing.computeIfAbsent(user.ref(), _ -> new ArrayList<>()).add(use);
        }
    }

    private static boolean isValidName(String name) {
        return name.length() <= NameValidationPattern.DNS_NAME.maxLength()
                && NameValidationPattern.DNS_NAME.pattern().matcher(name).matches();
    }

    private static boolean hasKey(KubernetesObject target, @Nullable String key) {
        return key == null
                || Stream.of("data", "binaryData")
                        .anyMatch(field -> target.at(field).fields().containsKey(key));
    }

    private static boolean holdsCredential(KubernetesObject secret) {
        return SecretKindHandler.tokenAccount(secret).isPresent()
                || JujuAgentConfigSecret.password(secret.at("data").fields()).isPresent();
    }
}
