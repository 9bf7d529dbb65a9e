// Looks after what has been typed into a staff page's forms and is not saved yet.
