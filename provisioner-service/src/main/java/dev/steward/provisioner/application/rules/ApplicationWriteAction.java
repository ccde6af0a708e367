package dev.steward.provisioner.application.rules;

import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.Controller;
import dev.steward.kubernetes.ForeignManagedFieldFinder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One write to Kubernetes. It applies to the version of its object that was observed. */
public sealed interface ApplicationWriteAction {
    ObjectRef object();

    /** Creates the object, or brings it up to date. One that cannot be updated is deleted, and a later step creates it. */
    record Put(ObjectRef object) implements ApplicationWriteAction {}

    record Delete(ObjectRef object) implements ApplicationWriteAction {}

    /** Labels someone else's object as the application's. A later {@link Put} brings it up to date. */
    record Adopt(ObjectRef object) implements ApplicationWriteAction {}

    /** Labels a claim that an adopted StatefulSet has made. */
    record LabelClaim(ObjectRef object) implements ApplicationWriteAction {}

    /** Deletes the binding by which an earlier model has trusted one of the application's accounts. */
    record DeleteEarlierTrust(ObjectRef object) implements ApplicationWriteAction {}

    /** Sets a workload's replicas. A StatefulSet is also told to keep its claims. */
    record Scale(ObjectRef object, int replicas) implements ApplicationWriteAction {}

    /** Stops the object's pods, and stores on it what is needed to resume it. */
    record Suspend(ObjectRef object) implements ApplicationWriteAction {}

    /** Undoes a {@link Suspend}. A workload gets these replicas if any are given, and otherwise those that it had. */
    record Resume(ObjectRef object, @Nullable Integer replicas) implements ApplicationWriteAction {}

    /** Suspends an object that this one has made, such as a CronJob's Job. */
    record SuspendDependent(ObjectRef object, ObjectRef dependent) implements ApplicationWriteAction {}

    record ResumeDependent(ObjectRef object, ObjectRef dependent) implements ApplicationWriteAction {}

    /** Changes the controller in the config Secret, and nothing else. */
    record Repoint(ObjectRef object, Controller controller) implements ApplicationWriteAction {}

    /** Takes ownership of old fields that a rollback has restored, so that the next {@link Put} removes them. */
    record Reclaim(ObjectRef object, List<ForeignManagedFieldFinder.Addition> fields)
            implements ApplicationWriteAction {}

    /** Marks a workload's pod template, so that its pods are started again and read the new password. */
    record RestartPods(ObjectRef object, String passwordMark) implements ApplicationWriteAction {}

    /** Deletes a unit's pod, or one of a stated StatefulSet. */
    record DeletePod(ObjectRef object) implements ApplicationWriteAction {}

    /** Changes the size that a claim requests. The holder is the StatefulSet or stated claim that asks for it. */
    record ResizeClaim(ObjectRef object, String size, ObjectRef holder) implements ApplicationWriteAction {}

    /** Keeps Kubernetes from deleting the claim together with one of the application's objects or pods. */
    record DisownClaim(ObjectRef object) implements ApplicationWriteAction {}

    record DeleteClaim(ObjectRef object) implements ApplicationWriteAction {}

    record DeleteLegacy(ObjectRef object) implements ApplicationWriteAction {}
}
