<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout belongs to the formatter and bug patterns to Error Prone. This holds the rest. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileLength">
    <property name="max" value="700"/>
  </module>
  <module name="JavadocPackage"/>
  <module name="SuppressionSingleFilter">
    <property name="files" value="[\\/]src[\\/]test[\\/]"/>
    <property name="checks" value="JavadocPackage|MissingJavadocType|MethodName|HideUtilityClassConstructor"/>
  </module>
  <module name="SuppressWarningsFilter"/>
  <module name="TreeWalker">
    <module name="SuppressWarningsHolder"/>
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="RedundantImport"/>
    <module name="IllegalImport"/>
    <module name="OneTopLevelClass"/>
    <module name="OuterTypeFilename"/>
    <module name="PackageName"/>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="StringLiteralEquality"/>
    <module name="UpperEll"/>
    <module name="HideUtilityClassConstructor"/>
    <module name="MethodLength">
      <property name="max" value="100"/>
    </module>
    <module name="MissingJavadocType"/>
    <module name="MatchXpath">
      <property name="query"
          value="//ANNOTATION[IDENT[@text='Property'] and not(ANNOTATION_MEMBER_VALUE_PAIR/IDENT[@text='seed'])]"/>
      <message key="matchxpath.match" value="Give the property a seed, so that every run is the same."/>
    </module>
    <module name="TodoComment">
      <property name="format" value="\b(TODO|FIXME)\b"/>
    </module>
  </module>
</module>
