<?xml version="1.0" encoding="UTF-8"?>
<!-- Not @Named, since Maven 3.8 cannot scan a class that was compiled for Java 17. -->
<component-set>
  <components>
    <component>
      <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
      <role-hint>tenon</role-hint>
      <implementation>dev.tenon.maven.BuildExtension</implementation>
    </component>
  </components>
</component-set>
