<Contents><OBJECTS>
<Lib LibName="environment" SimObject="Environment" Name="sea" Depth="20"/>
<Lib LibName="marine_elements" SimObject="Net/Netting" Name="n">
<Panel Name="w" Mesh="0.12" Twine="6e-4" Front="300" Long="30" CellsAlong="2" CellsAcross="3" Corners="0,-18,17;0,0,17;0,-18,20;0,0,20"/>
<Panel Name="e" Mesh="0.12" Twine="6e-4" Front="300" Aft="280" Long="30" CellsAlong="3" CellsAcross="2" Corners="0,0,17;0,18,17;0,0,20;0,18,20"/>
<Seam A="w.Right" B="e.Left"/>
<Rope Edge="w.Front, e.Front" Length="36" Diameter="0.008" MassPerLength="0.045" EA="5e4"/>
<Floats Edge="w.Front" Count="4" Diameter="0.07" Mass="0.03"/>
<Connector Name="left" Panel="w" At="0,30"/>
</Lib>
</OBJECTS><SIMULATION><Timing TEnd="1"/></SIMULATION></Contents>
