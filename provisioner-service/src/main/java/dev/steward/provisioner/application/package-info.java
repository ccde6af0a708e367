/** Reconciles one application: it observes, plans, and carries the plan out. */
@NullMarked
package dev.steward.provisioner.application;

import org.jspecify.annotations.NullMarked;
