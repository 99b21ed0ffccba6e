<!-- What the filter of scenario.xml estimates. -->
<Contents>
  <OBJECTS><Lib LibName="base" SimObject="Math/Integrator" Name="sum"/></OBJECTS>
  <INTERCONNECTIONS><Connection sum.In="0"/></INTERCONNECTIONS>
</Contents>
