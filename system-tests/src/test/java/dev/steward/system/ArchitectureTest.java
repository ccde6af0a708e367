package dev.steward.system;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static java.util.Map.entry;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.steward.kubernetes.AdoptionConsent;
import dev.steward.kubernetes.FieldPath;
import dev.steward.kubernetes.ForeignManagedFieldFinder;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.kubernetes.KubernetesFieldValue;
import dev.steward.kubernetes.ObjectAdoption;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.Sha256;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.store.StateEntity;
import jakarta.persistence.Entity;
import java.time.Clock;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.hibernate.annotations.DynamicUpdate;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses STEWARD = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.steward");
    private static final String[] RULES = {
        "dev.steward..rules..", "dev.steward.provisioner..render..", "dev.steward.provisioner.kinds.."
    };

    @Test
    void modulesDependOnlyOnWhatLiesBelowThemAndNoServiceOnAnother() {
        Map<String, List<String>> allowed = Map.ofEntries(
                entry("events", List.of()),
                entry("client", List.of("events")),
                entry("runtime", List.of("events", "client")),
                entry("kubernetes", List.of("events")),
                entry("juju", List.of("events")),
                entry("cli", List.of("events", "client")),
                entry("sandbox", List.of("events", "client", "cli")),
                entry("provisioner", List.of("events", "runtime", "kubernetes")),
                entry("undertaker", List.of("events", "runtime", "kubernetes")),
                entry("minion", List.of("events", "client", "runtime", "kubernetes", "juju")),
                entry("updater", List.of("events", "runtime", "juju")));
        var modules = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture();
        for (String module : allowed.keySet()) {
            modules = modules.layer(module).definedBy("dev.steward." + module + "..");
        }
        for (var module : allowed.entrySet()) {
            var from = modules.whereLayer(module.getKey());
            modules = module.getValue().isEmpty()
                    ? from.mayNotAccessAnyLayer()
                    : from.mayOnlyAccessLayers(module.getValue().toArray(String[]::new));
        }
        modules.check(STEWARD);
    }

    @Test
    void theEventsNeedOnlyJackson() {
        classes()
                .that()
                .resideInAPackage("dev.steward.events..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "dev.steward.events..",
                        "java..",
                        "org.jspecify..",
                        "tools.jackson..",
                        "com.fasterxml.jackson.annotation..")
                .check(STEWARD);
    }

    @Test
    void theClientLibraryNeedsOnlyTheEventsAndKafkasClient() {
        classes()
                .that()
                .resideInAPackage("dev.steward.client..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "dev.steward.client..",
                        "dev.steward.events..",
                        "java..",
                        "org.apache.kafka..",
                        "org.jspecify..",
                        "tools.jackson..")
                .check(STEWARD);
    }

    @Test
    void theRulesKnowNothingButEventsAndPlainValues() {
        classes()
                .that()
                .resideInAnyPackage(RULES)
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(RULES)
                        // These say how objects are named, labelled and compared, and make no call.
                        .or(belongToAnyOf(
                                AdoptionConsent.class,
                                ObjectAdoption.class,
                                JujuAgentConfigSecret.class,
                                Sha256.class,
                                FieldPath.class,
                                KubernetesFieldValue.class,
                                ForeignManagedFieldFinder.class,
                                StewardLabels.class,
                                ResourceNames.class,
                                ResourceOwner.class,
                                ResourceMatcher.class,
                                ResourceType.class))
                        .or(resideInAnyPackage(
                                "com.fasterxml.jackson.annotation",
                                "java.nio.charset",
                                "dev.steward.events..",
                                "org.jspecify..",
                                "java.lang",
                                "java.lang.invoke",
                                "java.lang.runtime",
                                "java.math",
                                "java.time..",
                                "java.util",
                                "java.util.function",
                                "java.util.regex",
                                "java.util.stream")))
                .check(STEWARD);
    }

    @Test
    void theRulesReadNoClockNoChanceAndNoEnvironment() {
        noClasses()
                .that()
                .resideInAnyPackage(RULES)
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Clock.class, InstantSource.class, Random.class, System.class, Thread.class)
                .orShould()
                .accessTargetWhere(DescribedPredicate.describe(
                        "is the JDK's now() or random",
                        access -> access.getName().matches("now|random.*")
                                && access.getTargetOwner().getName().startsWith("java.")))
                .check(STEWARD);
    }

    @Test
    void servicesReachKubernetesOnlyThroughTheGuardedCalls() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.steward.kubernetes..", "dev.steward.sandbox..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8.kubernetes.client..")
                .check(STEWARD);
    }

    @Test
    void intakeAndTheEventHandlersCallNeitherKubernetesNorAController() {
        noClasses()
                .that()
                .resideInAPackage("..intake..")
                .or()
                .implement(EventHandler.class)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.steward.kubernetes..",
                        "dev.steward.juju..",
                        "..cluster..",
                        "..secrets..",
                        "..login..",
                        "..watch..",
                        "..observe..",
                        "..cache..")
                .check(STEWARD);
    }

    @Test
    void theMinionNeverWritesToKubernetes() {
        noClasses()
                .that()
                .resideInAPackage("dev.steward.minion..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(dev.steward.kubernetes.GuardedWriter.class)
                .check(STEWARD);
    }

    @Test
    void aRowWithTwoWritersUpdatesOnlyTheColumnThatChanged() {
        classes()
                .that()
                .areAssignableTo(StateEntity.class)
                .and()
                .areAnnotatedWith(Entity.class)
                .should()
                .beAnnotatedWith(DynamicUpdate.class)
                .check(STEWARD);
    }
}
