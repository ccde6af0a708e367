package dev.steward.provisioner;

import jakarta.validation.constraints.NotBlank;
import java.time.Duration;
import java.util.List;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The {@code steward.provisioner.*} settings.
 *
 * @param relistPeriod the longest that a watch can be silently broken
 */
@Validated
@ConfigurationProperties("steward.provisioner")
public record ProvisionerProperties(
        @DefaultValue List<String> trustedModels,
        @DefaultValue List<String> privilegedModels,
        @DefaultValue("cluster-admin") @NotBlank String trustRole,
        @DefaultValue("5m") @DurationMin(seconds = 1) Duration relistPeriod) {}
