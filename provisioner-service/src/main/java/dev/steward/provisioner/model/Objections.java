package dev.steward.provisioner.model;

import dev.steward.events.spec.SecretKey;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.provisioner.model.Decision.Tell;
import java.util.Optional;
import java.util.StringJoiner;

/** Reasons not to carry out a specification. No field is ever passed over in silence. */
final class Objections {
    private static final String CONFIG_SUFFIX = "-application-config";

    private Objections() {}

    static Optional<Tell> to(ApplicationName name, Specification specification, Sighting seen) {
        return unsupported(specification)
                .map(field -> Tell.blocked("Unsupported", "This version of Steward cannot carry out " + field))
                .or(() -> oldCharm(specification))
                .or(() -> othersPassword(name, specification))
                .or(() -> first(seen, Presence.FOREIGN)
                        .map(title -> Tell.blocked("NameTaken", title + " exists and is not this application's")))
                .or(() -> first(seen, Presence.TERMINATING)
                        .map(title ->
                                Tell.waiting("ObjectsRemain", "Waiting for " + title + " to go, to make it again")))
                .or(
                        () -> Optional.ofNullable(seen.workload())
                                .map(Sighting.Workload::changedStorage)
                                .map(
                                        storage -> Tell.blocked(
                                                "StorageFixed",
                                                "storage " + storage
                                                        + " is not as it was deployed, and a deployed application's storage cannot change")));
    }

    private static Optional<String> unsupported(Specification specification) {
        var fields = new StringJoiner(", ");
        if (specification.trust()) {
            fields.add("trust");
        }
        if (specification.statusOnly()) {
            fields.add("statusOnly");
        }
        if (specification.unitTeardown() != null) {
            fields.add("unitTeardown");
        }
        if (!specification.podTemplate().isEmpty()) {
            fields.add("podTemplate");
        }
        return fields.length() == 0 ? Optional.empty() : Optional.of(fields.toString());
    }

    private static Optional<Tell> oldCharm(Specification specification) {
        return specification.charmFormat() == 1
                ? Optional.of(Tell.waiting("CharmFormat", "Waiting for an upgrade to charmFormat 2"))
                : Optional.empty();
    }

    private static Optional<Tell> othersPassword(ApplicationName name, Specification specification) {
        return specification.containers().stream()
                .flatMap(container -> container.envFromSecrets().values().stream())
                .map(SecretKey::secret)
                .filter(secret -> secret.endsWith(CONFIG_SUFFIX) && !secret.equals(name + CONFIG_SUFFIX))
                .findFirst()
                .map(secret -> Tell.blocked(
                        "SecretForbidden", "envFromSecrets: " + secret + " is another application's config Secret"));
    }

    private static Optional<String> first(Sighting seen, Presence presence) {
        return seen.partsThatAre(presence::equals).stream()
                .map(Sighting.Found::title)
                .findFirst();
    }
}
