<Contents><OBJECTS>
<Lib LibName="environment" SimObject="Environment" Name="sea" Depth="60"/>
<Lib LibName="marine_elements" SimObject="Body/Rigid" Name="b" Mass="9e3" Inertia="1e4,1e4,1e4" Member.hull="0,0,-2,0,0,3,2" Point.f="0,0,3" WindCoefficients="0,9,0,0;pi,-9,0,0" DriftCoefficients="0,6,4,0,0;pi,6,-4,0,0"/>
<Lib LibName="marine_elements" SimObject="Body/Rigid" Name="c" Mass="9" Inertia="1,1,1"/>
<Lib LibName="marine_elements" SimObject="Joint/Slider" Name="j" Axis="0,0,1" Stiffness="1e3"/>
<Lib LibName="marine_elements" SimObject="Cable/Line" Name="l" Type="Studless" Size="0.03" Grade="R4" Corrosion="0.002">
<Section Length="30" Segments="2"/><Section Length="40" Segments="2" Type="Polyester" Size="0.05" MarineGrowth="0.01"/>
</Lib>
<Lib LibName="marine_elements" SimObject="Cable/Line" Name="r" Length="60" Segments="2" Diameter="0.1" MassPerLength="9" TensionTable="0.01,7e5;0.03,3e6"/>
</OBJECTS><INTERCONNECTIONS><Attach l.A="-30,0,60" l.B="b.f" j.A="b.f" j.B="c"/><Attach From="r.A" To="9,0,60"/><Attach From="r.B" To="b.f"/></INTERCONNECTIONS><SIMULATION><Timing TEnd="1"/></SIMULATION></Contents>
