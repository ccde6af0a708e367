package dev.steward.provisioner.model;

import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.provisioner.model.Decision.Tell;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reasons not to roll a specification out. */
final class Objections {
    private static final String CONFIG_SUFFIX = "-application-config";

    private static final Map<String, String> RESERVED_NAMES = Map.of(
            "default", "its service account would be that of every pod that names none",
            "kubernetes", "its Service would replace the API server's address in every pod of the model");

    private Objections() {}

    static Optional<Tell> to(Request request, Specification specification, Sighting seen) {
        return reserved(request.name())
                .or(() -> oldCharm(specification))
                .or(() -> distrust(request, specification))
                .or(() -> OverlayRules.judge(
                        specification.podTemplate(), request.policy().allowsPrivilege(request.model())))
                .or(() -> othersSecret(request.name(), specification, seen))
                .or(() -> taken(request, seen))
                .or(() -> leaving(request, seen))
                .or(() -> StorageRules.conflict(specification, seen))
                .or(() -> missingSecret(seen));
    }

    private static Optional<Tell> reserved(ApplicationName name) {
        return Optional.ofNullable(RESERVED_NAMES.get(name.value()))
                .map(harm -> Tell.blocked("NameReserved", "No application can be named " + name + ": " + harm));
    }

    private static Optional<Tell> oldCharm(Specification specification) {
        return specification.charmFormat() == 1
                ? Optional.of(Tell.waiting("CharmFormat", "Waiting for an upgrade to charmFormat 2"))
                : Optional.empty();
    }

    private static Optional<Tell> distrust(Request request, Specification specification) {
        return specification.trust() && !request.isTrusted()
                ? Optional.of(Tell.blocked(
                        "TrustNotAllowed", "trust: the model is not in the setting " + Policy.TRUST_SETTING))
                : Optional.empty();
    }

    /** A config Secret is judged by its name, since its application may be deployed later. */
    private static Optional<Tell> othersSecret(ApplicationName name, Specification specification, Sighting seen) {
        return Stream.concat(
                        SecretUse.in(specification).stream()
                                .map(SecretUse::secret)
                                .filter(secret ->
                                        secret.endsWith(CONFIG_SUFFIX) && !secret.equals(name + CONFIG_SUFFIX)),
                        seen.secrets().stream()
                                .filter(Sighting.SecretFault::forbidden)
                                .map(fault -> fault.use().secret()))
                .findFirst()
                .map(secret -> Tell.blocked(
                        "SecretForbidden",
                        "The Secret " + secret + " is another application's, or a service account's token"));
    }

    private static Optional<Tell> taken(Request request, Sighting seen) {
        List<String> inherited =
                seen.legacy().stream().map(Sighting.Legacy::title).toList();
        return needed(request, seen, Presence.FOREIGN)
                .filter(title -> !inherited.contains(title))
                .findFirst()
                .map(title -> Tell.blocked("NameTaken", title + " exists and is not this application's")
                        .unwatched());
    }

    private static Optional<Tell> leaving(Request request, Sighting seen) {
        return needed(request, seen, Presence.TERMINATING)
                .findFirst()
                .map(title -> Tell.waiting("ObjectsRemain", "Waiting for " + title + " to go, to make it again"));
    }

    private static Optional<Tell> missingSecret(Sighting seen) {
        return seen.secrets().stream()
                .map(Sighting.SecretFault::use)
                .filter(use -> use.need() == SecretUse.Need.REQUIRED)
                .findFirst()
                .map(SecretUse::missing);
    }

    private static Stream<String> needed(Request request, Sighting seen, Presence presence) {
        return seen.partsThatAre(presence::equals).stream()
                .filter(found -> found.part() != Part.CLUSTER_ROLE_BINDING || request.isTrusted())
                .map(Sighting.Found::title);
    }
}
