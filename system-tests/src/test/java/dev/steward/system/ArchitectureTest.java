package dev.steward.system;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.steward.kubernetes.AgentSecret;
import dev.steward.kubernetes.FieldPath;
import dev.steward.kubernetes.FieldValue;
import dev.steward.kubernetes.ForeignFields;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.Sha256;
import dev.steward.kubernetes.StewardLabels;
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
        "dev.steward.undertaker.model..",
        "dev.steward.minion.model..",
        "dev.steward.updater.model..",
        "dev.steward.provisioner..rules..",
        "dev.steward.provisioner..render..",
        "dev.steward.provisioner.kinds..",
        "dev.steward.runtime.lane.."
    };

    @Test
    void modulesDependOnlyOnWhatLiesBelowThemAndNoServiceOnAnother() {
        Map<String, List<String>> allowed = Map.of(
                "events", List.of(),
                "runtime", List.of("events"),
                "kubernetes", List.of("events"),
                "juju", List.of("events"),
                "cli", List.of("events"),
                "sandbox", List.of("events", "cli"),
                "provisioner", List.of("events", "runtime", "kubernetes"),
                "undertaker", List.of("events", "runtime", "kubernetes"),
                "minion", List.of("events", "runtime", "kubernetes", "juju"),
                "updater", List.of("events", "runtime", "juju"));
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
    void theRulesKnowNothingButEventsAndPlainValues() {
        classes()
                .that()
                .resideInAnyPackage(RULES)
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(RULES)
                        // These say how objects are named, labelled and compared, and make no call.
                        .or(belongToAnyOf(
                                AgentSecret.class,
                                Sha256.class,
                                FieldPath.class,
                                FieldValue.class,
                                ForeignFields.class,
                                StewardLabels.class,
                                ResourceNames.class,
                                ResourceOwner.class,
                                ResourceMatcher.class,
                                ResourceType.class))
                        .or(resideInAnyPackage(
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
    void intakeCallsNeitherKubernetesNorAController() {
        noClasses()
                .that()
                .resideInAPackage("..intake..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.steward.kubernetes..",
                        "dev.steward.juju..",
                        "..cluster..",
                        "..agent..",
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
