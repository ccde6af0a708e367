package dev.steward.runtime.work;

import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Declares the beans that queue keys and reconcile them. */
@Configuration(proxyBeanMethods = false)
@Import({
    OutcomeCommitter.class,
    ReconcileQueueDispatcher.class,
    NonBlockingReconcileTrigger.class,
    WorkQueue.class,
    WorkQueueTable.class
})
public class WorkQueueConfiguration {}
