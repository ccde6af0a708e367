package dev.steward.provisioner;

import dev.steward.events.spec.ModelNetwork;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import java.time.Duration;
import java.util.List;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The {@code steward.provisioner.*} settings.
 *
 * @param allowedKinds the kinds that may be among an application's objects, each as {@code Kind} or {@code Kind.group}
 * @param defaultNetwork applies to a model that states no {@code network}
 * @param secretSource the namespace whose Secrets any model may copy, or empty for none
 * @param relistPeriod the longest that a watch can be silently broken
 */
@Validated
@ConfigurationProperties("steward.provisioner")
public record ProvisionerProperties(
        @DefaultValue List<String> trustedModels,
        @DefaultValue List<String> privilegedModels,
        @DefaultValue("cluster-admin") @NotBlank String trustRole,

        @DefaultValue({
            "Deployment",
            "StatefulSet",
            "Job",
            "CronJob",
            "Service",
            "Ingress",
            "ConfigMap",
            "Secret",
            "ServiceAccount",
            "PersistentVolumeClaim",
            "PodDisruptionBudget",
            "HorizontalPodAutoscaler",
            "NetworkPolicy"
        })
        List<
                        @Pattern(
                                regexp = "[A-Z][A-Za-z0-9]*(\\.[-a-z0-9.]+)?",
                                message = "must be Kind or Kind.group, as in Certificate.cert-manager.io")
                        String>
                allowedKinds,

        @DefaultValue("isolated") ModelNetwork defaultNetwork,

        @DefaultValue("")
        @Pattern(regexp = "([a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)?", message = "must be the name of a namespace")
        String secretSource,

        @DefaultValue("150s") @DurationMin(seconds = 1) Duration relistPeriod) {}
