<Contents><OBJECTS>
<Lib LibName="environment" SimObject="Environment" Name="sea" Depth="74"/>
<Lib LibName="fishery" SimObject="Trawl/Net" Name="t" MeshFactor="0.3" Pos="0,0,70" Headline="15,4" Footrope="20,4" Floats="9" FloatDiameter="0.2" GroundGearMass="380" Catch="300">
<Panel Place="UpperWing" Mesh="0.3" Twine="0.003" Front="12" Aft="47" Long="45" Cut="1N2B"/>
<Panel Place="Upper" Mesh="0.3" Twine="0.003" Front="126" Aft="32" Long="99"/>
<Panel Place="LowerWing" Mesh="0.3" Twine="0.004" Front="9" Aft="40" Long="65" Cut="1T4B"/>
<Panel Place="Lower" Mesh="0.2" Twine="0.004" Front="154" Aft="48" Long="120"/>
<Panel Place="SideWing" Mesh="0.3" Twine="0.003" Front="6" Aft="23" Long="25" Cut="AN"/>
<Panel Place="Side" Mesh="0.3" Twine="0.003" Front="46" Aft="2" Long="120"/>
<Panel Place="CodEnd" Mesh="0.11" Twine="0.004" Strands="2" Front="172" Long="200"/>
</Lib>
<Lib LibName="fishery" SimObject="Trawl/Door" Name="d" Side="Port" Area="5" Mass="1200" Coefficients="0.4,1.2,0.7;0.7,0.9,0.8"/>
</OBJECTS><SIMULATION><Timing TEnd="1"/></SIMULATION></Contents>
