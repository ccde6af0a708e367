package dev.steward.system;

import org.junit.platform.suite.api.ConfigurationParameter;
import org.junit.platform.suite.api.SelectClasses;
import org.junit.platform.suite.api.Suite;

/** Runs classes at the same time that mostly wait, and that stop none of the shared services. */
@Suite
@SelectClasses({MigrationAgentsIT.class, SelfRunAgentsIT.class, ClientIT.class})
@ConfigurationParameter(key = "junit.jupiter.execution.parallel.mode.classes.default", value = "concurrent")
class TogetherIT {}
