package dev.steward.provisioner.application.rules;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.AdoptionConsent;
import dev.steward.kubernetes.ObjectAdoption;
import dev.steward.kubernetes.ResourceOwner;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an application could take from others, and what follows from its earlier adoptions.
 *
 * @param namespace null unless it has the consent to adopt
 * @param adoptable what the application takes if it has that consent
 * @param newClaims the claims that its adopted StatefulSets have made without Steward's labels
 * @param earlierTrust the bindings by which an earlier model has trusted one of its accounts
 */
public record ObservedAdoption(
        @Nullable KubernetesObject namespace,
        List<ObjectAdoption> adoptable,
        List<NewClaim> newClaims,
        List<EarlierTrust> earlierTrust) {
    public static final ObservedAdoption NONE = new ObservedAdoption(null, List.of(), List.of(), List.of());

    public record NewClaim(ObjectRef statefulSet, ObjectAdoption adoption) {}

    public record EarlierTrust(ObjectRef account, KubernetesObject binding) {}

    /** Returns the adoptions that have consent. */
    public List<ObjectAdoption> consented() {
        return namespace == null ? List.of() : adoptable;
    }

    public Optional<ObjectAdoption> of(ObjectRef object) {
        return adoptable.stream()
                .filter(adoption -> adoption.ref().equals(object))
                .findFirst();
    }

    /** Returns whether the object is about to become the application's. */
    public boolean takes(ObjectRef object) {
        return (namespace != null && of(object).isPresent())
                || newClaims.stream().anyMatch(claim -> claim.adoption().ref().equals(object));
    }

    /** Says whose the namesake of one of the application's objects is, and how to adopt it if only the consent is missing. */
    public String describeNamesake(KubernetesObject namesake, KubernetesObject own) {
        String whose = StatusMessagePhrases.whose(namesake, own);
        return namespace == null && of(namesake.ref()).isPresent()
                ? whose + ". "
                        + AdoptionConsent.advice(
                                own.namespace(),
                                ResourceOwner.of(own).orElseThrow().model())
                : whose;
    }

    /** Returns the object as it will be once it is adopted. Any other object is returned as it is. */
    public ObservedObject asAdopted(ObservedObject object) {
        return of(object.ref())
                .filter(_ -> namespace != null)
                .map(ObjectAdoption::labelled)
                .map(live -> ObservedObject.compare(
                        ResourceOwner.of(live).orElseThrow(), object.kind(), object.desired(), live))
                .orElse(object);
    }
}
