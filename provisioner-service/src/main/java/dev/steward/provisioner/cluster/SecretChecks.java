package dev.steward.provisioner.cluster;

import dev.steward.events.check.Syntax;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.kubernetes.AgentSecret;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Names;
import dev.steward.provisioner.model.SecretUse;
import dev.steward.provisioner.model.Sighting;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/** Looks at the Secrets that a specification refers to. Their values go nowhere. */
final class SecretChecks {
    private static final String TOKEN = "kubernetes.io/service-account-token";

    private SecretChecks() {}

    static List<Sighting.SecretFault> faults(
            Kubernetes kubernetes, ModelName namespace, ApplicationName application, Specification specification) {
        var read = new HashMap<String, Optional<Secret>>();
        var faults = new ArrayList<Sighting.SecretFault>();
        for (SecretUse use : SecretUse.in(specification)) {
            // Its own is made with it, and the server refuses a pod that gives an impossible name.
            if (use.secret().equals(Names.configSecret(application))
                    || !Syntax.DNS_NAME.pattern().matcher(use.secret()).matches()) {
                continue;
            }
            Secret secret = read.computeIfAbsent(use.secret(), name -> kubernetes.get(Secret.class, namespace, name))
                    .orElse(null);
            if (secret != null && isOutOfBounds(secret)) {
                faults.add(new Sighting.SecretFault(use, true));
            } else if (secret == null || (use.key() != null && !secret.getData().containsKey(use.key()))) {
                faults.add(new Sighting.SecretFault(use, false));
            }
        }
        return faults;
    }

    private static boolean isOutOfBounds(Secret secret) {
        return TOKEN.equals(secret.getType()) || AgentSecret.password(secret).isPresent();
    }
}
