' Reviews the files in a folder as a reader would, and saves each outcome as flat XML.
Sub Main(folder)
    On Error GoTo Finish
    Review(folder, "original", "original-opened", Array())
    Review(folder, "original", "original-rejected", Array("RejectAllTrackedChanges"))
    Review(folder, "original", "original-accepted", Array("AcceptAllTrackedChanges"))
    Review(folder, "corrected", "opened", Array())
    Review(folder, "corrected", "rejected", Array("RejectAllTrackedChanges"))
    Review(folder, "corrected", "accepted", Array("AcceptAllTrackedChanges"))
    Review(folder, "corrected", "one-accepted", Array("NextTrackedChange", "AcceptTrackedChange"))
    Review(folder, "reviewed", "reviewed-rejected", Array("RejectAllTrackedChanges"))
    Review(folder, "reviewed", "reviewed-accepted", Array("AcceptAllTrackedChanges"))
Finish:
    StarDesktop.terminate()
End Sub

Sub Review(folder, source, outcome, commands)
    Dim filter(0) As New com.sun.star.beans.PropertyValue
    filter(0).Name = "FilterName"
    filter(0).Value = "OpenDocument Text Flat XML"
    document = StarDesktop.loadComponentFromURL(folder & "/" & source & ".docx", "_blank", 0, Array())
    dispatcher = createUnoService("com.sun.star.frame.DispatchHelper")
    For Each action In commands
        dispatcher.executeDispatch(document.CurrentController.Frame, ".uno:" & action, "", 0, Array())
    Next
    document.storeToURL(folder & "/" & outcome & ".fodt", filter())
    document.close(True)
End Sub
